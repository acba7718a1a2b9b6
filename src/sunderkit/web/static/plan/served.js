// Plan's script under `sunder serve`, which also has buttons that put the object into a scene.
import "../presses/submit.js";
import "./plan.js";
