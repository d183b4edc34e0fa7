import { strToU8, zipSync } from 'fflate';

const KEEP_URL_MS = 60_000;

export function download(fileName: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

export function downloadZip(folder: string, files: Record<string, string>): void {
  const entries = Object.entries(files).map(([path, text]) => [`${folder}/${path}`, strToU8(text)]);
  download(`${folder}.zip`, zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>);
}
