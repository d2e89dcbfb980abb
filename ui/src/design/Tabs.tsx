interface Props {
  titles: string[];
  shown: number;
  onShow(index: number): void;
}

/** The row under a dialog's title that chooses its page. */
export function Tabs({ titles, shown, onShow }: Props) {
  return (
    <div className="tabs">
      {titles.map((title, index) => (
        <button
          key={title}
          type="button"
          aria-current={index === shown}
          onClick={() => onShow(index)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
