// All of the GM's pages. The browser moves between them in place (shared/navigation.js), so every
// script is loaded once, listens on the document, and finds its elements when it needs them.
import "./shared/taps.js";
import "./presses/submit.js";
import "./screen/board.js";
import "./screen/starting.js";
import "./screen/cards.js";
import "./screen/acts.js";
import "./screen/odds.js";
import "./screen/top.js";
import "./screen/to_total.js";
import "./screen/keeping.js";
import "./screen/room.js";
import "./screen/dialogs.js";
import "./list/list.js";
import "./campaign/campaign.js";

export { start } from "./shared/navigation.js";
