import { useStudio } from "../builder/store";
import css from "./trial.module.css";

/** A block's title, which brings it into view. A block of another flow, or one that is gone, is only named. */
export function BlockLink({ flow, block }: { flow?: string; block: string }) {
  const own = useStudio(({ name }) => !flow || name === flow);
  const title = useStudio(({ definition: { blocks } }) =>
    Object.hasOwn(blocks, block) ? blocks[block]?.title || block : undefined,
  );
  const reveal = useStudio(({ reveal }) => reveal);
  if (!own || title === undefined) return <span>{own ? block : `${flow}/${block}`}</span>;
  return (
    <button type="button" className={css.block} onClick={() => reveal(block)}>
      {title}
    </button>
  );
}
