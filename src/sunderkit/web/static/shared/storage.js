// The browser's own storage. Where it is forbidden, values last only as long as the page does.
class MemoryStorage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  setItem(key, value) {
    this[key] = String(value);
  }

  removeItem(key) {
    delete this[key];
  }
}

function storageOrMemory(name) {
  try {
    return window[name] ?? new MemoryStorage();
  } catch {
    return new MemoryStorage();
  }
}

export const browserStorage = storageOrMemory("localStorage");
export const tabStorage = storageOrMemory("sessionStorage");
