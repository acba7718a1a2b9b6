// Plan as `sunder serve` has it, with presses that put its object into a scene.
import "../presses/submit.js";
import "./plan.js";
