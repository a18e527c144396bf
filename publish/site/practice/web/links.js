// Notes in a link. They follow its #, which a browser sends to nobody.

const LONGEST_LINK = 40_000; // characters, which is more than any notes need

const piped = (bytes, through) => new Response(new Blob([bytes]).stream().pipeThrough(through));

/** Packed, so that a hidden line cannot be read at a glance, and a cut link is noticed. */
async function linkWith(kind, notes) {
  const bytes = new Uint8Array(await piped(notes, new CompressionStream("deflate")).arrayBuffer());
  const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const plain = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${new URL("scratchpad.html", SITE)}#${kind}=${plain}`;
}

/** What this page's address carries, if anything. It throws if that is damaged. */
async function carriedByLink() {
  const [, kind, plain] = location.hash.match(/^#(notes|question)=([\w-]*)/) ?? [];
  if (!kind) return undefined;
  if (plain.length > LONGEST_LINK) throw new RangeError("The link is too long.");
  const packed = atob(plain.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(packed, (letter) => letter.charCodeAt(0));
  const notes = await piped(bytes, new DecompressionStream("deflate")).text();
  if (notes.length > LONGEST_LINK) throw new RangeError("The notes are too long.");
  return { kind, notes };
}
