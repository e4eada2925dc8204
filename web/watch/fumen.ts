// Positions to and from fumen, the code in which players share boards. Its quiz comment carries the pieces.
import { decoder, encoder, Field } from "tetris-fumen";
import type { Position } from "../engine/types";

const quiz = /^#Q=\[([IOTLJSZ]?)\]\(([IOTLJSZ]?)\)([IOTLJSZ]*)/i;

/** The first page's board. A code that names no pieces gives an empty queue. */
export function fromFumen(text: string): Pick<Position, "board" | "queue" | "hold"> {
  const code = /[vmd]11[05]@[\w+/?]+/.exec(text.replace("%40", "@"))?.[0];
  if (!code) throw new Error("That is not a fumen code. One starts with v115@.");
  let pages: ReturnType<typeof decoder.decode> = [];
  try {
    pages = decoder.decode(code);
  } catch {}
  const [page] = pages;
  if (!page) throw new Error("That fumen code is cut off or damaged.");

  const board = page.field.str({ garbage: false }).replaceAll(/[A-Z]/g, "#").replaceAll("_", ".");
  const [, hold = "", current = "", next = ""] = quiz.exec(page.comment) ?? [];
  const played = pages.map(({ operation }) => operation?.type ?? "").join("");
  return { board, hold: hold.toUpperCase(), queue: (current + next).toUpperCase() || played };
}

export function toFumen({ board, queue, hold }: Position): string {
  const field = Field.create(
    board.replaceAll(/\s/g, "").slice(-230).replaceAll("#", "X").replaceAll(".", "_"),
  );
  return encoder.encode([{ field, comment: `#Q=[${hold}](${queue.slice(0, 1)})${queue.slice(1)}` }]);
}
