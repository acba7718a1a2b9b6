// The script of the GM's pages under `sunder serve`. The static site has its own.
import { start } from "./app.js";

start();
