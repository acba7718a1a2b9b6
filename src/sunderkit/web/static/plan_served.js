// Plan as `sunder serve` has it, with presses that put its object into a scene.
import "./common.js";
import "./plan.js";
