// Watches Python at work on the reader's own code and files. Nothing can interrupt a worker, so the
// way out of an endless loop is to end it, and start another without what held it up.

import { notify } from "../notices/status.js";
import { isReturn } from "../sharing/storage.js";
import { say } from "../wiring.js";
import { bytesOf } from "./documents.js";
import { OwnCode, OwnFile } from "./own_input.js";

const SLOW_MS = 1500;
const KINDS = { code: OwnCode, file: OwnFile };

export class Supervisor {
  #all;
  #cells;
  #jobs;
  /** What may be holding up the request that is out. Code is likelier to than a file. */
  #atWork = [];
  #timer;

  constructor(inputs, cells, jobs) {
    const own = Object.entries(inputs.settings).filter(([, input]) => input.own);
    this.#all = own.map(([name, input]) => new KINDS[input.own](name, inputs));
    this.#cells = cells;
    this.#jobs = jobs;
  }

  named(name) {
    return this.#all.find((own) => own.name === name);
  }

  /** Brings back what the tab has kept. */
  arrive() {
    for (const own of this.#all) own.arrive(isReturn());
  }

  follow(worker) {
    if (!this.#all.length) return;
    worker.beforeAsking = (request) => this.#begin(request);
    worker.onReply = (request, reply) => this.#end(request, reply);
    for (const own of this.#all) {
      own.stop = (cause = say("Stopped before it had finished.")) => {
        this.#rest();
        this.#atWork = [own];
        worker.abort(cause);
      };
    }
  }

  /** The worker has died. Says whether that may be the reader's doing, and if so undoes it. */
  takeBlame(error) {
    const blamed = error.kind === "start" ? [] : [...this.#atWork]; // That is a failed download.
    const isAsked = error.kind === "aborted";
    const cause = isAsked ? error.message : say("Stopped, as it took too much time or memory.");
    this.#rest();
    for (const own of blamed) own.halt(cause);
    // The reader may be far from the control by now.
    if (blamed.length && !isAsked)
      notify(say("Python was stuck on your own code or file, and has started again."));
    return blamed.length > 0;
  }

  /** Resolves to the bytes that must go with the request: a file's, once, when it is set. */
  async #begin(request) {
    const involved = this.#all.filter((own) => own.isInUse && this.#mayRun(own, request));
    const code = involved.filter((own) => own instanceof OwnCode);
    this.#atWork = code.length ? code : involved;
    for (const own of this.#atWork)
      if (!own.isTried || own.name in request.set) own.markRunning(true);
    if (this.#atWork.length) this.#timer = setTimeout(() => this.#offerWayOut(), SLOW_MS);
    const ids = this.#all.map(({ name }) => request.set[name]?.id).filter(bytesOf);
    return Promise.all(ids.map(async (id) => [id, await bytesOf(id)]));
  }

  #offerWayOut() {
    for (const own of this.#atWork) {
      own.markRunning(true);
      own.update({ isSlow: true });
    }
  }

  #mayRun(own, request) {
    const { set, get, open } = request;
    // Python tries what has failed again when another input changes.
    const isSet = own.name in set || (own.fault && Object.keys(set).length);
    return isSet || get.length || open || this.#uses(own, request);
  }

  #uses({ name }, { cells, advance }) {
    const feeds = ({ restartedBy, live }) => restartedBy.includes(name) || live.includes(name);
    return (
      this.#cells.dependingOn(name).some((cell) => cells.includes(cell.index)) ||
      advance.some((job) => feeds(this.#jobs.named(job)))
    );
  }

  #end(request, reply) {
    this.#rest();
    for (const [name, { switched, tried, ranOut, ...news }] of Object.entries(reply.own)) {
      const own = this.named(name);
      if (name in request.set) own.sent = request.set[name];
      if (switched) this.#cells.outdate(name);
      if (switched || tried) this.#jobs.restartFor(name);
      if (ranOut) return own.stop(say("Stopped, as it needed too much memory."));
      if (own.sent !== own.value) continue; // The news is about an earlier value.
      own.isTried ||= this.#uses(own, request);
      own.hear(news);
    }
  }

  #rest() {
    clearTimeout(this.#timer);
    for (const own of this.#atWork.splice(0)) {
      own.markRunning(false);
      if (own.isSlow) own.update({ isSlow: false });
    }
  }
}
