// A worker's copy of the data folder, in Pyodide's memory, where Python and SQLite use it.

import { BLOCK_BYTES, changesSince, EMPTY_LISTING, storeChange } from "./stored_folder.js";

// A listing that matches no stored one, so that catching up from it reads everything.
const UNKNOWN_LISTING = { ...EMPTY_LISTING, id: "unknown" };

export class WorkingFolder {
  path = "/data";
  #FS;
  #listing = EMPTY_LISTING; // The stored folder that this one was last the same as.
  #nodes = new Map(); // Each name's file at that time. A rename puts another file under a name.
  #written = new Map(); // For each file, the numbers of the blocks that were written since.

  /** @param FS Emscripten's file system. Its `write` is wrapped, to learn which blocks change. */
  constructor(FS) {
    this.#FS = FS;
    FS.mkdir(this.path);
    const { write } = FS;
    FS.write = (stream, buffer, offset, length, position, canOwn) => {
      const count = write(stream, buffer, offset, length, position, canOwn);
      const end = position === undefined ? stream.position : position + count;
      if (stream.path.startsWith(`${this.path}/`)) this.#noteWrite(stream.node, end - count, end);
      return count;
    };
  }

  #noteWrite(node, start, end) {
    const numbers = this.#written.get(node) ?? new Set();
    for (let n = Math.floor(start / BLOCK_BYTES); n * BLOCK_BYTES < end; n++) numbers.add(n);
    this.#written.set(node, numbers);
  }

  /** Each file that is now in the folder, by name. */
  #currentNodes() {
    const names = this.#FS.readdir(this.path).filter((name) => name !== "." && name !== "..");
    return new Map(names.map((name) => [name, this.#FS.lookupPath(this.#pathOf(name)).node]));
  }

  #pathOf = (name) => `${this.path}/${name}`;

  #markSameAs(listing) {
    this.#listing = listing;
    this.#nodes = this.#currentNodes();
    this.#written.clear();
  }

  get hasChanged() {
    const nodes = [...this.#currentNodes()];
    const differs = ([name, node]) => this.#nodes.get(name) !== node || this.#written.has(node);
    return nodes.length !== this.#nodes.size || nodes.some(differs);
  }

  /** Drops any change that was not stored, and takes in those that other workers have stored. */
  async catchUp() {
    const FS = this.#FS;
    if (this.hasChanged) {
      for (const name of this.#currentNodes().keys()) FS.unlink(this.#pathOf(name));
      this.#markSameAs(UNKNOWN_LISTING);
    }
    const changes = await changesSince(this.#listing);
    if (!changes) return;
    const { listing, blocks } = changes;
    for (const name of this.#nodes.keys()) {
      if (!(name in listing.files)) FS.unlink(this.#pathOf(name));
    }
    for (const [name, { size, mtime }] of Object.entries(listing.files)) {
      const stream = FS.open(this.#pathOf(name), this.#nodes.has(name) ? "r+" : "w");
      FS.ftruncate(stream.fd, size);
      for (const { number, bytes } of blocks.filter((block) => block.file === name)) {
        FS.write(stream, bytes, 0, bytes.length, number * BLOCK_BYTES);
      }
      FS.close(stream);
      FS.utime(this.#pathOf(name), mtime, mtime);
    }
    this.#markSameAs(listing);
  }

  /** Stores what has changed. It resolves to false if another worker stored a change first. */
  async store() {
    const [files, blocks] = [{}, []];
    for (const [file, node] of this.#currentNodes()) {
      const { size, mtime } = this.#FS.stat(this.#pathOf(file));
      files[file] = { size, mtime: mtime.getTime() };
      const all = Array(Math.ceil(size / BLOCK_BYTES)).keys();
      const numbers = this.#nodes.get(file) === node ? (this.#written.get(node) ?? []) : all;
      blocks.push(...this.#readBlocks(file, numbers));
    }
    const listing = await storeChange(this.#listing, files, blocks);
    if (listing) this.#markSameAs(listing);
    return Boolean(listing);
  }

  #readBlocks(file, numbers) {
    const stream = this.#FS.open(this.#pathOf(file), "r");
    const blocks = [...numbers].map((number) => {
      const bytes = new Uint8Array(BLOCK_BYTES);
      const count = this.#FS.read(stream, bytes, 0, BLOCK_BYTES, number * BLOCK_BYTES);
      return { file, number, bytes: bytes.subarray(0, count) };
    });
    this.#FS.close(stream);
    return blocks.filter(({ bytes }) => bytes.length);
  }
}
