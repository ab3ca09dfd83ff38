import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, ok, type Schema } from "../../api";

export type Report = Schema<"ImportReport">;
export type Values = Record<string, string>;

/** The server's limit, for all the files together. */
export const maxBytes = 32 << 20;

export interface Chosen {
  /** Tells a file from one of the same name, or from itself once saved again. */
  id: string;
  file: File;
}

export const choose = (file: File): Chosen => ({ id: `${file.name}/${file.size}/${file.lastModified}`, file });

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

const filledIn = (values: Values): Values => Object.fromEntries(Object.entries(values).filter(([, value]) => value));

async function bodyOf(chosen: Chosen[], values: Values) {
  const files = await Promise.all(chosen.map(async ({ file }) => ({ name: file.name, data: await toBase64(file) })));
  return { files, values: filledIn(values) };
}

export function usePreview(chosen: Chosen[], values: Values) {
  return useQuery({
    queryKey: ["resources", "import-preview", chosen.map(({ id }) => id), filledIn(values)],
    queryFn: async ({ signal }) =>
      ok(api.POST("/resources/import-preview", { body: await bodyOf(chosen, values), signal })),
    enabled: chosen.length > 0,
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    meta: { still: true },
  });
}

export async function runImport(chosen: Chosen[], values: Values) {
  return ok(api.POST("/resources/import", { body: await bodyOf(chosen, values) }));
}
