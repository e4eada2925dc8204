const panelNames = ["bar", "intro", "controls", "options", "record", "setup", "card"];

/** The panels that a `panels` attribute leaves out, for the styles to hide. */
export function hiddenPanels(attribute: string | null | undefined): string {
  const wanted = attribute?.split(/[\s,]+/).filter(Boolean) ?? panelNames;
  const unknown = wanted.find((name) => !panelNames.includes(name));
  if (unknown) throw new Error(`There is no panel “${unknown}”. There are: ${panelNames.join(", ")}.`);
  return panelNames.filter((name) => !wanted.includes(name)).join(" ");
}
