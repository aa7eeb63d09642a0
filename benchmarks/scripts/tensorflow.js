// The worker that training.py races: digitnet's dense network and recipe, in TensorFlow.js.

self.importScripts("tf.min.js", "tf-backend-wasm.min.js");

const { tf } = self;
const [PIXELS, DIGITS] = [784, 10];
const bytesOf = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
const digitsIn = async (name) => Promise.all([`${name}.images`, `${name}.labels`].map(bytesOf));

function inputOf([images], rows) {
  const input = new Float32Array(rows.length * PIXELS);
  for (const [at, row] of rows.entries()) {
    input.set(images.subarray(row * PIXELS, (row + 1) * PIXELS), at * PIXELS);
  }
  return tf.div(tf.tensor2d(input, [rows.length, PIXELS]), 255);
}

const layerOf = (weights) =>
  [tf.tensor2d(weights), tf.zeros([weights[0].length])].map((each) => tf.variable(each));

/** Gives images a second, and held-out accuracy. */
async function train({ backend, batch, rate, weights, orders }) {
  if (!(await tf.setBackend(backend))) throw new Error(`There is no back end '${backend}'`);
  if (!(await tf.env().getAsync("WASM_HAS_SIMD_SUPPORT"))) throw new Error("There is no SIMD");
  const [training, test] = await Promise.all(["train", "test"].map(digitsIn));
  const layers = weights.map(layerOf);
  const through = (a, [b, bias], activation) => tf.fused.matMul({ a, b, bias, activation });
  const logitsOf = (input) => through(through(input, layers[0], "relu"), layers[1], "linear");
  const descent = tf.train.sgd(rate);
  const began = performance.now();
  for (const order of orders) {
    for (let start = 0; start < order.length; start += batch) {
      const rows = order.slice(start, start + batch);
      tf.tidy(() => {
        const labels = Int32Array.from(rows, (row) => training[1][row]);
        const [input, truths] = [inputOf(training, rows), tf.oneHot(labels, DIGITS)];
        descent.minimize(() => tf.losses.softmaxCrossEntropy(truths, logitsOf(input)));
      });
    }
  }
  const pace = (1000 * orders.length * orders[0].length) / (performance.now() - began);
  const guesses = tf.tidy(() =>
    tf.argMax(logitsOf(inputOf(test, [...test[1].keys()])), 1).dataSync(),
  );
  const accuracy = guesses.filter((guess, at) => guess === test[1][at]).length / guesses.length;
  tf.disposeVariables();
  return [pace, accuracy];
}

self.onmessage = ({ data }) => train(data).then(postMessage, (error) => postMessage(String(error)));
