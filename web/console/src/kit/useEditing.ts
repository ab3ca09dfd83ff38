import { type UseFormReturnType, useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { isProblem } from "../api";
import { type Faults, onlyFaults } from "./checks";
import { type Locate, placeFindings } from "./findings";

export type Form<Values> = UseFormReturnType<Values>;

export interface EditingOptions<Values> {
  initial: Values;
  /** Its keys are the fields that the form draws, if the values have others too. */
  shown?: object;
  locate?: Locate<Values>;
  check(values: Values): Faults;
  save(values: Values): Promise<unknown>;
}

/** A form that checks itself, saves, and shows a refusal on the fields that it is about. */
export function useEditing<Values extends object>({
  initial,
  shown = initial,
  locate,
  check,
  save,
}: EditingOptions<Values>) {
  const form: Form<Values> = useForm<Values>({ initialValues: initial });
  const element = useRef<HTMLFormElement>(null);
  const [failure, setFailure] = useState<{ message?: string; conflict?: boolean }>();
  const saving = useMutation({ mutationFn: save, gcTime: 0, meta: { inline: true } });

  useEffect(() => {
    if (!failure) return;
    const first = element.current?.querySelector<HTMLElement>(
      '[data-failure], [aria-invalid="true"], .mantine-InputWrapper-error',
    );
    first?.scrollIntoView({ block: "center" });
    first?.focus({ preventScroll: true });
  }, [failure]);

  /** Shows the faults, and gives their paths. */
  function show(faults: Faults): string[] {
    const found = onlyFaults(faults);
    const paths = Object.keys(found);
    form.setErrors(found);
    setFailure(paths.length > 0 ? {} : undefined);
    return paths;
  }

  async function submit(): Promise<{ saved: boolean; faulty: string[] }> {
    const values = form.getValues();
    const faulty = show(check(values));
    if (faulty.length > 0) return { saved: false, faulty };
    try {
      await saving.mutateAsync(values);
      form.resetDirty(values);
      return { saved: true, faulty };
    } catch (error) {
      const { fields, rest } = placeFindings(error, values, shown, locate);
      form.setErrors(fields);
      setFailure({ message: rest, conflict: isProblem(error, "stale-version") });
      return { saved: false, faulty: Object.keys(fields) };
    }
  }

  return { form, element, failure, saving: saving.isPending, show, submit };
}
