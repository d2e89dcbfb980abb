//! A launchd agent.

use std::path::Path;

use anybot_protocol::Problem;

use super::{Place, as_text, name};
use crate::Folders;
use crate::markup::{escape, unescape};

const LABEL: &str = "com.anybot.AnyBot";
const BEFORE_PROGRAM: &str = "<key>ProgramArguments</key><array><string>";

/// An app's name has a prefix before the label.
#[cfg(target_os = "macos")]
pub fn started_this_process() -> bool {
    std::os::unix::process::parent_id() == 1
        && std::env::var("XPC_SERVICE_NAME").is_ok_and(|name| name.starts_with(LABEL))
}

pub fn place(folders: &Folders) -> Place {
    let agents = folders.person_home.join("Library/LaunchAgents");
    Place { file: agents.join(name(folders, LABEL) + ".plist"), link: None }
}

/// `Crashed` restarts it after a crash alone: not after Quit, nor when another engine runs already.
pub fn text(folders: &Folders, program: &Path) -> Result<String, Problem> {
    let label = name(folders, LABEL);
    let (program, log) = (escape(as_text(program)?), escape(as_text(&folders.log())?));
    let variables = if folders.portable {
        format!("<key>ANYBOT_HOME</key><string>{}</string>", escape(as_text(&folders.data)?))
    } else {
        String::new()
    };
    Ok(format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
<key>Label</key><string>{label}</string>
{BEFORE_PROGRAM}{program}</string><string>serve</string></array>
<key>EnvironmentVariables</key><dict>{variables}</dict>
<key>RunAtLoad</key><true/>
<key>KeepAlive</key><dict><key>Crashed</key><true/></dict>
<key>AbandonProcessGroup</key><true/>
<key>ProcessType</key><string>Interactive</string>
<key>StandardErrorPath</key><string>{log}</string>
</dict>
</plist>
"#
    ))
}

pub fn program_in(text: &str) -> Option<String> {
    Some(unescape(text.split_once(BEFORE_PROGRAM)?.1.split_once('<')?.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folders(data: &str, portable: bool) -> Folders {
        Folders { person_home: "/h".into(), data: data.into(), bots: "/b".into(), portable }
    }

    #[test]
    fn paths_stay_paths_in_an_agent() {
        let program = "/Apps/R&D </string> &lt;/anybot";
        let agent = text(&folders("/a<b>&", true), program.as_ref()).unwrap();
        assert!(agent.contains("<string>/Apps/R&amp;D &lt;/string&gt; &amp;lt;/anybot</string>"));
        assert!(agent.contains("<key>ANYBOT_HOME</key><string>/a&lt;b&gt;&amp;</string>"));
        assert_eq!(program_in(&agent).as_deref(), Some(program));
    }

    #[test]
    fn each_data_folder_has_an_agent_of_its_own() {
        let file = |data, portable| place(&folders(data, portable)).file;
        assert_eq!(file("/a", false), Path::new("/h/Library/LaunchAgents/com.anybot.AnyBot.plist"));
        assert_ne!(file("/a", true), file("/b", true));
        assert_eq!(file("/a", true), file("/a/", true));
    }
}
