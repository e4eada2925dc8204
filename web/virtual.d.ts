/** Written by vite.config.ts. */
declare module "virtual:models" {
  const models: { name: string; game: import("./engine/types").GameName; url: string; onnx: string }[];
  export default models;
}
