// Taking in dropped files, and telling which of them are levels.

import type { Files } from "../../engine/worker";

/** A project's folder also holds pictures and sounds, which say nothing about a level. */
const READ = /\.(tmx|tmj|tsx|tsj|tx|tj|json|xml|ldtk|ldtkl|tiled-project|toml|txt|map)$/i;
const SKIPPED_FOLDER = /(^|\/)(\.[^/]*|node_modules)\//;
const EDITOR_LEVEL = /\.(tmx|tmj|ldtk)$/i;

export type Named = [path: string, file: File];

export async function readAll(named: Named[]): Promise<Files> {
  const isWanted = ([path]: Named) => !path.includes("/") || (READ.test(path) && !SKIPPED_FOLDER.test(path));
  const read = async ([path, file]: Named) => [path, new Uint8Array(await file.arrayBuffer())];
  return Object.fromEntries(await Promise.all(named.filter(isWanted).map(read)));
}

export function chosen(files: File[]): Named[] {
  return files.map((file) => [file.webkitRelativePath || file.name, file]);
}

/** Must be called during the drop, after which its items are gone. */
export async function dropped(transfer: DataTransfer): Promise<Named[]> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const named = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry) : chosen([item.getAsFile() as File]);
  });
  return (await Promise.all(named)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<Named[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) return [[path, await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends))]];
  if (SKIPPED_FOLDER.test(`${path}/`)) return [];
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Named[]];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return found;
    found.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
}

/** What the menu of levels offers: the editors' files, or if there are none, the texts. */
export function levelsIn(files: Files): string[] {
  const paths = Object.keys(files).sort();
  const isMap = (path: string) =>
    /\.json$/i.test(path) && /"(layers|levels)"/.test(new TextDecoder().decode(files[path]));
  const levels = paths.filter((path) => EDITOR_LEVEL.test(path) || isMap(path));
  return levels.length > 0 ? levels : paths.filter((path) => /\.(txt|map)$/i.test(path));
}

export function rulesPath(level: string): string {
  return level.replace(/[^/]*$/, "keydoor.toml");
}
