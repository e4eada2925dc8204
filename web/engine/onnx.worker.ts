import { expose } from "comlink";
import { openGraph } from "./graph";
import { Thinker } from "./thinker";

expose(new Thinker(openGraph));
