const signatures = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s };

/** By its first bytes, whatever its name says: an API refuses an image whose stated type is wrong. */
export function rasterFormat(bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, 12);
  return Object.entries(signatures).find(([, signature]) => signature.test(start))?.[0];
}
