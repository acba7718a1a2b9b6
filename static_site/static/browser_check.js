// Tells the visitor if this browser cannot run the site. This is a classic script, not a module, so
// that it runs even where the others cannot.
(() => {
  const hasFeatures = window.WebAssembly && window.DecompressionStream && window.Worker;
  let why = "";
  if (location.protocol === "file:")
    why = "This page must come from a web server, not from a file.";
  else if (!hasFeatures)
    why = "This browser cannot run Sunderkit. Update it, or allow WebAssembly.";
  if (!why) return;
  document.querySelector("#unable").textContent = why;
  document.querySelector("#loading").hidden = true;
})();
