// Starts the service worker (offline.js), and says whether the site will open with no connection.
const status = document.querySelector("#offline-copy");
const workers = navigator.serviceWorker; // There is none without HTTPS.

// The first worker only takes over this page. Any after that has brought a new build.
let isControlled = Boolean(workers?.controller);
workers?.addEventListener("controllerchange", () => {
  document.querySelector("#renewed").hidden = !isControlled;
  isControlled = true;
});

/** Resolves once a service worker has kept a whole build, and rejects if it has given up. */
function installed(registration) {
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  return new Promise((resolve, reject) => {
    const check = () => {
      if (worker.state === "activated") resolve();
      if (worker.state === "redundant") reject();
    };
    worker.addEventListener("statechange", check);
    check();
  });
}

export async function keepOfflineCopy() {
  if (!workers) {
    status.textContent = "It cannot be kept for use offline here.";
    return;
  }
  try {
    if (!isControlled) {
      status.textContent = "Making a copy for use offline…";
      await installed(await workers.register("offline.js"));
    }
    status.textContent = "Ready to use offline.";
  } catch {
    status.textContent = "It is not ready to use offline. Your next visit will try again.";
  }
}
