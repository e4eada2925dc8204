import { expose } from "comlink";
import { Thinker } from "./thinker";

expose(new Thinker());
