// The name under which this tab's changes reach the server.
//
// A reload keeps the name. A duplicated tab gets a copy of sessionStorage, so a page takes the
// stored name only if the page before it has let go of it.
const NAME = "sunder-device";
const RELEASED = "sunder-device-released";

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
export const deviceName = () => sessionStorage.getItem(NAME);

function claim() {
  if (!sessionStorage.getItem(RELEASED)) sessionStorage.setItem(NAME, newKey());
  sessionStorage.removeItem(RELEASED);
}

addEventListener("pagehide", () => sessionStorage.setItem(RELEASED, "yes"));
addEventListener("pageshow", ({ persisted }) => persisted && claim());
claim();
