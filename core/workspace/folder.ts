export interface FileFacts {
  size: number;
  /** Unknown for a file that came in a call. */
  modifiedMs?: number;
  isExecutable?: boolean;
}

export interface Listing {
  /** How many levels of folders to go into. */
  depth?: number;
  /** True to list node_modules, hidden names and linked folders too. */
  everything?: boolean;
}

/** Where a folder's files are for a library that takes only paths of the disk. */
export interface OnDisk {
  locate(file: string): string;
  /** The reverse of `locate`. */
  pathOf(location: string): string;
  release(): void;
}

/** A caller's files, on disk or sent in a call. Paths are plain, and relative to the folder. */
export interface Folder {
  /** Its real path; undefined for files that came in a call. */
  readonly location: string | undefined;
  /** Undefined for whatever is not a file that may be read. */
  stat(file: string): FileFacts | undefined;
  read(file: string): Buffer | undefined;
  /** The files under a subfolder, in order. */
  list(under?: string, listing?: Listing): string[];
  /** Only names and JSON files are sure to be there. Release it when done. */
  onDisk(): OnDisk;
}
