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

/** A lone file is given as it is. */
export function downloadCode(name: string, files: Record<string, string>): void {
  const [only, ...others] = Object.entries(files);
  if (only && others.length === 0) download(only[0].replace(/.*\//, ''), only[1]);
  else downloadZip(name, files);
}
