// The random name that this tab sends with its changes, by which the server tells them from another
// device's.
//
// A reload keeps the name, but a duplicated tab must not, although it gets a copy of
// sessionStorage. So a page marks the name as released when it closes, and a page that finds no
// such mark makes a new name.
import { tabStorage } from "../shared/storage.js";

const NAME_KEY = "sunder-device";
const RELEASED_KEY = "sunder-device-released";

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
export const deviceName = () => tabStorage.getItem(NAME_KEY);

function claimName() {
  if (!tabStorage.getItem(RELEASED_KEY)) tabStorage.setItem(NAME_KEY, newKey());
  tabStorage.removeItem(RELEASED_KEY);
}

addEventListener("pagehide", () => tabStorage.setItem(RELEASED_KEY, "yes"));
addEventListener("pageshow", ({ persisted }) => persisted && claimName());
claimName();
