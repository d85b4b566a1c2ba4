//! The text of a rules file to start from. It is also all that is kept from one level file to the next.
//!
//! After the head, each paragraph is a topic's heading, the things that a rule matches, and the rule. Only the first few
//! stand so; the rest are *folded* into a line for each topic.

use crate::maze::order;
use crate::read::rules::Role;

const HEAD: &str = r#"# What the symbols and labels of these levels mean. Each thing takes the first rule that matches it, and the built-in
# reading if none does. What most likely decides the verdict stands first. To use a rule, take the `# ` off its lines and
# edit `is`: floor, wall, start, exit, key, door, switch, treasure, one-way, teleport or ignore.

# spend = []             # the kinds of key that doors use up: ["*"] for all, [] for none
# allow = []             # findings that are intended, such as "unused-key"
# deny = ["uncertain"]   # findings that are errors
"#;
const STARTS: &str = "## Maps with a start: ";
const FOLDED: &str = "## Also, ";
const SAMPLE: &str = "##   ";
const MORE: &str = "and more";

const MOST_PARAGRAPHS: usize = 10;
const MOST_SAMPLES: usize = 2;
/// Of one topic.
const MOST_FOLDED: usize = 40;
const MOST_STARTS: usize = 3;

/// The most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    LockedLink,
    Link,
    Start,
    Exit,
    Pictured,
    Unknown,
    Read(Role),
    Harmless,
    Ground(Role),
}

impl Topic {
    pub fn of(role: Role) -> Self {
        if role.is_active() { Self::Read(role) } else { Self::Ground(role) }
    }

    fn heading(self) -> String {
        match self {
            Self::LockedLink => "Leads to another map, and is locked".into(),
            Self::Link => "Leads to another map".into(),
            Self::Start => "Nothing is read as the start. It may be".into(),
            Self::Exit => "Nothing is read as an exit. It may be".into(),
            Self::Pictured => "Not understood, but for the name of its picture or of a property".into(),
            Self::Unknown => "Not understood".into(),
            Self::Harmless => "Not understood, and likely no obstacle".into(),
            Self::Read(role) | Self::Ground(role) => format!("Read as {}", role.name()),
        }
    }

    fn from_heading(heading: &str) -> Option<Self> {
        let plain = [
            Self::LockedLink,
            Self::Link,
            Self::Start,
            Self::Exit,
            Self::Pictured,
            Self::Unknown,
            Self::Harmless,
        ];
        plain
            .into_iter()
            .chain(Role::ALL.map(Self::of))
            .find(|topic| topic.heading().eq_ignore_ascii_case(heading))
    }
}

pub struct Paragraph {
    pub topic: Topic,
    /// Each is what tells some things apart, ` - `, how many there are, and where.
    pub samples: Vec<String>,
    /// As TOML.
    pub rule: String,
}

impl Paragraph {
    fn matcher(&self) -> &str {
        let line = self.rule.lines().nth(1).unwrap_or_default();
        line.strip_prefix("match = { ").and_then(|rest| rest.strip_suffix(" }")).unwrap_or_default()
    }

    /// How many things its first sample stands for.
    fn count(&self) -> usize {
        let after =
            self.samples.first().and_then(|sample| sample.rsplit_once(" - ")).map_or("", |parts| parts.1);
        after.split([' ', ',']).next().and_then(|number| number.parse().ok()).unwrap_or(0)
    }

    fn add_samples(&mut self, samples: Vec<String>) {
        let marks = |sample: &str| sample.rsplit_once(" - ").map(|parts| parts.0.to_owned());
        for sample in samples {
            if self.samples.len() <= MOST_SAMPLES
                && self.samples.iter().all(|known| marks(known) != marks(&sample))
            {
                self.samples.push(if self.samples.len() < MOST_SAMPLES { sample } else { MORE.into() });
            }
        }
    }
}

#[derive(Default)]
pub struct StarterText {
    /// The names of the first maps that have a start, as TOML.
    starts: Vec<String>,
    paragraphs: Vec<Paragraph>,
    /// A topic, and the inside of a `match`.
    folded: Vec<(Topic, String)>,
}

impl StarterText {
    pub fn parse(text: &str) -> Self {
        let mut this = Self::default();
        for line in text.lines() {
            if let Some(names) = line.strip_prefix(STARTS) {
                this.starts = names.split("; ").map(String::from).collect();
            } else if let Some((heading, matchers)) =
                line.strip_prefix(FOLDED).and_then(|rest| rest.split_once(": "))
            {
                let topic = Topic::from_heading(heading);
                this.folded
                    .extend(matchers.split(" | ").filter_map(|matcher| Some((topic?, matcher.into()))));
            } else if let Some(topic) =
                line.strip_prefix("## ").and_then(|rest| Topic::from_heading(rest.strip_suffix(':')?))
            {
                this.paragraphs.push(Paragraph { topic, samples: Vec::new(), rule: String::new() });
            } else if let Some(last) = this.paragraphs.last_mut().filter(|_| !line.is_empty()) {
                match line.strip_prefix(SAMPLE) {
                    Some(sample) => last.samples.push(sample.into()),
                    None => last.rule.extend([
                        if last.rule.is_empty() { "" } else { "\n" },
                        line.strip_prefix("# ").unwrap_or(line),
                    ]),
                }
            }
        }
        this
    }

    pub fn has_start(&self) -> bool {
        !self.starts.is_empty()
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.paragraphs.iter().any(|paragraph| paragraph.topic == topic)
            || self.folded.iter().any(|folded| folded.0 == topic)
    }

    /// Drops the suggestions of a topic, which some map has made needless.
    pub fn settle(&mut self, topic: Topic) {
        self.paragraphs.retain(|paragraph| paragraph.topic != topic);
    }

    pub fn add_start(&mut self, name: String) {
        if self.starts.len() < MOST_STARTS && !self.starts.contains(&name) {
            self.starts.push(name);
        }
    }

    pub fn add(&mut self, mut new: Paragraph) {
        let samples = std::mem::take(&mut new.samples);
        if self.folded.iter().any(|folded| folded.0 == new.topic && folded.1 == new.matcher()) {
            return;
        }
        let is_same = |known: &&mut Paragraph| known.topic == new.topic && known.matcher() == new.matcher();
        if let Some(known) = self.paragraphs.iter_mut().find(is_same) {
            return known.add_samples(samples);
        }
        new.add_samples(samples);
        self.paragraphs.push(new);
        order::sort_by_key(&mut self.paragraphs, |paragraph| {
            // Of the rules in force, a narrower one must come first.
            let conditions =
                if paragraph.topic <= Topic::Link { paragraph.matcher().matches(" = ").count() } else { 0 };
            (paragraph.topic, usize::MAX - conditions, usize::MAX - paragraph.count())
        });
        // A rule that is in force is never folded.
        if self.paragraphs.len() > MOST_PARAGRAPHS
            && let Some(last) = self.paragraphs.pop_if(|last| last.topic > Topic::Link)
        {
            match self.folded.iter().filter(|folded| folded.0 == last.topic).count() {
                ..MOST_FOLDED => self.folded.push((last.topic, last.matcher().into())),
                MOST_FOLDED => self.folded.push((last.topic, MORE.into())),
                _ => {}
            }
        }
    }

    pub fn text(mut self) -> String {
        let mut text = String::from(HEAD);
        if let Some(first) = self.starts.first() {
            text += &format!("\n{STARTS}{}\n", self.starts.join("; "));
            if self.has(Topic::Link) || self.has(Topic::LockedLink) {
                text += &format!("{}first_map = {first}\n", if self.starts.len() == 1 { "" } else { "# " });
            }
        }
        for Paragraph { topic, samples, rule } in &self.paragraphs {
            text += &format!("\n## {}:\n", topic.heading());
            samples.iter().for_each(|sample| text += &format!("{SAMPLE}{sample}\n"));
            let comment = if *topic <= Topic::Link { "" } else { "# " };
            rule.lines().for_each(|line| text += &format!("{comment}{line}\n"));
        }
        order::sort_by_key(&mut self.folded, |folded| folded.0);
        for (index, same) in self.folded.chunk_by(|a, b| a.0 == b.0).enumerate() {
            let matchers: Vec<&str> = same.iter().map(|folded| folded.1.as_str()).collect();
            let blank = if index == 0 { "\n" } else { "" };
            text +=
                &format!("{blank}{FOLDED}{}: {}\n", same[0].0.heading().to_lowercase(), matchers.join(" | "));
        }
        text
    }
}
