// Says so if the site cannot run. It is no module, so that an old browser can still read it.
(() => {
  const isAble = window.WebAssembly && window.DecompressionStream && window.Worker;
  let why = "";
  if (location.protocol === "file:")
    why = "This page must come from a web server, not from a file.";
  else if (!isAble) why = "This browser cannot run Sunderkit. Update it, or allow WebAssembly.";
  if (!why) return;
  document.querySelector("#unable").textContent = why;
  document.querySelector("#loading").hidden = true;
})();
