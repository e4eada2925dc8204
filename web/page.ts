// The full page: one element, whose attributes come from the address.
import { AfterstateDemo } from "./element/demo";

const demo = new AfterstateDemo();
const query = new URLSearchParams(location.search);
for (const name of ["model", "encoder", "mode", "seed", "position", "panels", "speed", "theme", "run"]) {
  const value = query.get(name);
  if (value !== null) demo.setAttribute(name, value);
}
document.querySelector("main")?.append(demo);
