import { useSearchParams } from "react-router";
import { type Choice, choiceKeys } from "./range/days";

/** A report's choices are in its address, so that it can be reloaded, kept and sent to somebody. */
export function useAddress() {
  const [params, setParams] = useSearchParams();
  const choice: Choice = Object.fromEntries([...params].filter(([key]) => choiceKeys.includes(key)));
  const range = new URLSearchParams(choice).toString();
  return {
    choice,
    rangeSearch: range && `?${range}`,
    get: (key: string) => params.get(key) || undefined,
    /** The first of the options, unless the address has another of them. */
    oneOf: <Option extends string>(key: string, options: readonly [Option, ...Option[]]): Option =>
      options.find((option) => option === params.get(key)) ?? options[0],
    set(changes: Record<string, string | null | undefined>) {
      const next = new URLSearchParams(params);
      for (const [key, value] of Object.entries(changes)) {
        if (value) next.set(key, value);
        else next.delete(key);
      }
      setParams(next, { replace: true });
    },
  };
}
