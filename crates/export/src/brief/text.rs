//! A brief as Markdown, and as plain text. The readers know either by its first word, so that one
//! which is left among the sources is not taken for news.

use super::outline::{Line, Outline};

/// Text that no Markdown reader takes for markup, and no chat for a mention or a link.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for (at, letter) in text.char_indices() {
        match letter {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            '@' => safe.push('＠'),
            '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '|' | '$' | '#' => {
                safe.extend(['\\', letter])
            }
            ':' if text[at..].starts_with("://") => safe.push_str("\\:"),
            '-' | '+' | '=' if at == 0 => safe.extend(['\\', letter]),
            '.' | ')' if at > 0 && text[..at].bytes().all(|byte| byte.is_ascii_digit()) => {
                safe.extend(['\\', letter])
            }
            _ => safe.push(letter),
        }
    }
    safe
}

/// An address that cannot end its link early.
fn destination(url: &str) -> String {
    let escaped = |letter: char| match letter {
        '(' | ')' | '<' | '>' | '\\' | '"' | '`' | ' ' => format!("%{:02X}", letter as u32),
        _ => letter.to_string(),
    };
    url.chars().map(escaped).collect()
}

fn markdown_line(line: &Line) -> String {
    let title = escaped(&line.title);
    let title =
        line.url.as_ref().map_or(title.clone(), |url| format!("[{title}]({})", destination(url)));
    let tag = line.tag.as_ref().map(|tag| format!("**{tag}** ")).unwrap_or_default();
    format!("{tag}{title} — {}", escaped(&line.facts))
}

pub(super) fn markdown(outline: &Outline) -> String {
    let mut blocks = vec![format!("# shiwake: {}", outline.title)];
    blocks.extend(outline.notes.iter().cloned());
    for part in &outline.parts {
        blocks.push(format!("## {}", escaped(&part.title)));
        let mut lines = Vec::new();
        for item in &part.items {
            lines.push(format!("- **{}** {}", item.status, markdown_line(&item.lead)));
            lines.extend(item.excerpt.iter().map(|excerpt| format!("  > {}", escaped(excerpt))));
            lines.extend(item.others.iter().map(|line| format!("  - {}", markdown_line(line))));
            lines.extend(item.summary.iter().map(|summary| format!("  - {}", escaped(summary))));
        }
        blocks.extend(Some(lines.join("\n")).filter(|list| !list.is_empty()));
        blocks.extend(part.note.clone());
        if !part.maybes.is_empty() {
            let maybes: Vec<String> =
                part.maybes.iter().map(|line| format!("- {}", markdown_line(line))).collect();
            blocks.extend([format!("### {}", part.maybes_title), maybes.join("\n")]);
        }
    }
    blocks.join("\n\n") + "\n"
}

fn plain_lines(opening: &str, indent: &str, line: &Line) -> Vec<String> {
    let tag = line.tag.as_ref().map(|tag| format!("[{tag}] ")).unwrap_or_default();
    let below = [&line.facts].into_iter().chain(&line.url).map(|text| format!("{indent}{text}"));
    [format!("{opening}{tag}{}", line.title)].into_iter().chain(below).collect()
}

pub(super) fn plain(outline: &Outline) -> String {
    let mut lines = vec![format!("shiwake: {}", outline.title)];
    lines.extend(outline.notes.iter().cloned());
    for part in &outline.parts {
        lines.extend([String::new(), format!("■ {}", part.title)]);
        for item in &part.items {
            lines.extend(plain_lines(&format!("[{}] ", item.status), "    ", &item.lead));
            lines.extend(item.excerpt.iter().map(|excerpt| format!("    {excerpt}")));
            lines.extend(item.others.iter().flat_map(|line| plain_lines("  - ", "    ", line)));
            lines.extend(item.summary.iter().map(|summary| format!("  ({summary})")));
        }
        lines.extend(part.note.iter().map(|note| format!("  ({note})")));
        lines.extend(part.maybes.first().map(|_| format!("{}:", part.maybes_title)));
        lines.extend(part.maybes.iter().flat_map(|line| plain_lines("  ? ", "    ", line)));
    }
    lines.join("\n") + "\n"
}
