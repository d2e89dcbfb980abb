import { File, FileCode, FileImage, FileSpreadsheet, FileText, Folder } from "lucide-react";
import { extensionOf, isPicture } from "./kinds";

const families = [
  { Icon: FileText, extensions: /^(md|txt|pdf|docx?|odt|rtf|log)$/ },
  { Icon: FileSpreadsheet, extensions: /^(csv|tsv|xlsx?|ods)$/ },
  {
    Icon: FileCode,
    extensions: /^([jt]sx?|py|rs|go|c|h|cpp|java|sh|sql|css|html?|json|[xy]a?ml|toml|svg)$/,
  },
];

export function FileIcon({ path, folder }: { path: string; folder?: boolean }) {
  const family = families.find(({ extensions }) => extensions.test(extensionOf(path)));
  const Icon = isPicture(path) ? FileImage : (family?.Icon ?? File);
  return <span className="file-icon">{folder ? <Folder /> : <Icon />}</span>;
}
