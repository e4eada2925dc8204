// Our WebAssembly modules, each fetched and compiled once for every worker and every element on the page.
import { downloadWasm } from "./download";

const modules = new Map<string, Promise<WebAssembly.Module>>();

export function compiled(address: string): Promise<WebAssembly.Module> {
  const code = modules.get(address) ?? downloadWasm(address).then((bytes) => WebAssembly.compile(bytes));
  modules.set(address, code);
  code.catch(() => modules.delete(address));
  return code;
}
