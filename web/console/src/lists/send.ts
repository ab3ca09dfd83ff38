import { Problem } from "../api";
import type { operations } from "../api/schema";
import { download } from "../kit/download";

export type ListReport = operations["previewList"]["responses"][200]["content"]["application/json"];

export const maxListBytes = 200 << 20;

/** A file, and how to read it. */
export interface ListFile {
  file: File;
  query: { defaultRegion?: string; phoneColumn?: string; sheet?: string };
  /** Hears the share of the file that has been sent, from 0 to 1. */
  onProgress?(sent: number): void;
  signal?: AbortSignal;
}

// fetch does not tell how an upload is going.
function post(path: string, { file, query, onProgress, signal }: ListFile, more: object = {}): Promise<Blob> {
  const search = new URLSearchParams(Object.entries({ ...query, ...more }).filter(([, value]) => value));
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/v1${path}?${search}`);
    request.responseType = "blob";
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onerror = () => reject(new Problem(0));
    request.onabort = () => reject(new DOMException("", "AbortError"));
    request.onload = async () => {
      if (request.status < 300) return resolve(request.response);
      reject(new Problem(request.status, await new Response(request.response).json().catch(() => undefined)));
    };
    signal?.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

/** Posts a list to a path under /api/v1, and gives the answer or throws a Problem. `more` adds to the query. */
export async function sendList<Answer>(path: string, list: ListFile, more?: Record<string, string>): Promise<Answer> {
  return new Response(await post(path, list, more)).json();
}

/** Saves every row of a list that is left out. */
export async function saveRejections(list: ListFile, name: string): Promise<void> {
  download(name, await post("/lists/rejections", list));
}
