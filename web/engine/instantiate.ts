type Receiver = (instance: WebAssembly.Instance) => void;

/** Starts an Emscripten module from code that is already compiled. */
export function instantiate<T>(
  factory: (options: unknown) => Promise<T>,
  code: WebAssembly.Module,
): Promise<T> {
  return new Promise((resolve, reject) => {
    factory({
      instantiateWasm(imports: WebAssembly.Imports, receive: Receiver): void {
        WebAssembly.instantiate(code, imports).then(receive).catch(reject);
      },
    }).then(resolve, reject);
  });
}
