// The promises that scripts and widgets hold while Python works.

export class Waiters {
  /** Those that wait for a named value. `sources` are the files and jobs that it rests on. */
  getters = [];
  /** Why the worker stopped, if it has. Nothing can be waited for until another starts. */
  fault = null;
  #forScreen = [];
  #forPage = [];

  /** Resolves when the screen is up to date, and rejects if the input `name` is refused first. */
  forScreen(name) {
    return this.#join(this.#forScreen, { name });
  }

  /** Resolves when the whole page is up to date. */
  forPage() {
    return this.#join(this.#forPage, {});
  }

  get wantPage() {
    return this.#forPage.length > 0;
  }

  pageIsCurrent() {
    for (const { resolve } of this.#forPage.splice(0)) resolve();
  }

  forValue(name, sources, question) {
    return this.#join(this.getters, { name, sources, question });
  }

  screenIsCurrent() {
    for (const { resolve } of this.#forScreen.splice(0)) resolve();
  }

  answer(getter, { values, errors }) {
    this.getters.splice(this.getters.indexOf(getter), 1);
    if (Object.hasOwn(values, getter.name)) getter.resolve(values[getter.name]);
    else getter.reject(new Error(errors[getter.name]));
  }

  refuse(name, cause) {
    for (const setter of this.#forScreen) if (setter.name === name) setter.reject(new Error(cause));
  }

  fail(error) {
    this.fault = error;
    for (const queue of [this.#forScreen, this.getters, this.#forPage]) {
      for (const { reject } of queue.splice(0)) reject(error);
    }
  }

  #join(queue, details) {
    if (this.fault) return Promise.reject(this.fault);
    return new Promise((resolve, reject) => queue.push({ ...details, resolve, reject }));
  }
}
