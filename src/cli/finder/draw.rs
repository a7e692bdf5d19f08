//! What the finder shows. A small window loses the preview first, and then the line of keys.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, HighlightSpacing, List, ListState, Padding, Paragraph, Wrap};

use super::Finder;
use super::list::HitList;
use super::reader::Reader;
use crate::cli::terminal::one_line;
use crate::index::MatchedLine;
use crate::search::{Hit, Kind};

const PROMPT: &str = "> ";
const MIN_HEIGHT_FOR_KEYS: u16 = 5;
const MIN_HEIGHT_FOR_PREVIEW: u16 = 10;
const MIN_WIDTH_FOR_PREVIEW_BESIDE: u16 = 140;
const MIN_WIDTH_FOR_DETAILS: u16 = 60;

pub fn finder(frame: &mut Frame, finder: &mut Finder) {
    let keys_height = u16::from(frame.area().height >= MIN_HEIGHT_FOR_KEYS || finder.refusal.is_some());
    let [top, middle, bottom] = Layout::vertical([Length(1), Fill(1), Length(keys_height)]).areas(frame.area());
    let is_wide = frame.area().width >= MIN_WIDTH_FOR_DETAILS;
    let keys = match &mut finder.reader {
        Some(reader) => {
            draw_reader(frame, reader, top, middle);
            if is_wide { "Esc back  Ctrl-R resume  Space next page  g start  G end" } else { "Esc back  ^R resume" }
        }
        None => {
            draw_query(frame, &finder.list, top);
            draw_hits_and_preview(frame, &finder.list, middle);
            if is_wide {
                "Enter read  Ctrl-R resume  Tab other projects  Esc quit"
            } else {
                "Enter read  ^R resume  Esc"
            }
        }
    };
    let footer = match &finder.refusal {
        Some(refusal) => Line::from(one_line(refusal)).bold(),
        None => Line::from(keys).dim(),
    };
    frame.render_widget(footer, bottom);
}

fn draw_query(frame: &mut Frame, list: &HitList, area: Rect) {
    let scope = if list.request.other_projects { " all projects" } else { " this project" };
    let [field, corner] = Layout::horizontal([Fill(1), Length(scope.len() as u16)]).areas(area);
    let query = Line::from(vec![PROMPT.bold(), one_line(&list.request.query).into()]);
    let end = u16::try_from(query.width()).unwrap_or(u16::MAX);
    let hidden_columns = end.saturating_sub(field.width.saturating_sub(1));
    frame.render_widget(Paragraph::new(query).scroll((0, hidden_columns)), field);
    frame.render_widget(scope.dim(), corner);
    frame.set_cursor_position((field.x + end - hidden_columns, field.y));
}

fn draw_hits_and_preview(frame: &mut Frame, list: &HitList, area: Rect) {
    let remarks = remarks(list);
    let [remarks_area, area] = Layout::vertical([Length(remarks.len() as u16), Fill(1)]).areas(area);
    frame.render_widget(Paragraph::new(remarks).italic(), remarks_area);
    let Some(selected) = list.selected() else { return };
    if area.height < MIN_HEIGHT_FOR_PREVIEW {
        return draw_hits(frame, list, area);
    }
    let (layout, border) = if area.width >= MIN_WIDTH_FOR_PREVIEW_BESIDE {
        (Layout::horizontal([Fill(1), Fill(1)]), Block::new().borders(Borders::LEFT).padding(Padding::left(1)))
    } else {
        let rows = (list.hits().len() as u16).min(area.height * 2 / 5);
        (Layout::vertical([Length(rows), Fill(1)]), Block::new().borders(Borders::TOP))
    };
    let [hits_area, preview_area] = layout.areas(area);
    draw_hits(frame, list, hits_area);
    let preview = Paragraph::new(preview(list, selected)).wrap(Wrap { trim: false });
    frame.render_widget(preview.block(border.border_style(Style::new().dim())), preview_area);
}

/// What the user should know about the hits, or about their absence.
fn remarks(list: &HitList) -> Vec<Line<'static>> {
    let mut remarks = match &list.outcome {
        Ok(results) => results.remarks(),
        Err(reason) => return reason.lines().take(3).map(|line| one_line(line).into()).collect(),
    };
    if list.hits().is_empty() && !list.needs_update() && !list.is_partial() {
        let remark = match (list.request.other_projects, list.request.query.is_empty()) {
            (false, _) => "Nothing in this project. Tab searches all.",
            (true, true) => "No conversations yet. `ctxkit import conversations` brings in your old ones.",
            (true, false) => "Nothing found.",
        };
        remarks.push(remark.into());
    }
    remarks.iter().map(|remark| one_line(remark).into()).collect()
}

fn draw_hits(frame: &mut Frame, list: &HitList, area: Rect) {
    let rows = list.hits().iter().map(|hit| {
        let mut spans = Vec::new();
        if area.width >= MIN_WIDTH_FOR_DETAILS {
            spans.push(format!("{:<10} {:<8} ", hit.date.as_deref().unwrap_or(""), source(hit)).dim());
        }
        spans.push(title(hit).into());
        if let Some(project) = &hit.project
            && !hit.this_project
        {
            spans.push(format!("  {}", one_line(project)).dim());
        }
        Line::from(spans)
    });
    let rows = List::new(rows).highlight_symbol("▌").highlight_spacing(HighlightSpacing::Always);
    let mut state = ListState::default().with_selected(Some(list.selection));
    frame.render_stateful_widget(rows.highlight_style(Style::new().reversed()), area, &mut state);
}

/// The host of a conversation, else the kind of the hit.
fn source(hit: &Hit) -> String {
    match (hit.kind, &hit.host) {
        (Kind::Conversation, Some(host)) => one_line(host),
        (Kind::Note, _) => "note".into(),
        (kind, _) => kind.to_string(),
    }
}

/// A fact's own words say more than its topic.
pub fn title(hit: &Hit) -> String {
    match hit.lines.first() {
        Some(line) if hit.kind == Kind::Memory => one_line(&line.text),
        _ if hit.title.is_empty() => "untitled".into(),
        _ => one_line(&hit.title),
    }
}

fn preview(list: &HitList, hit: &Hit) -> Vec<Line<'static>> {
    let about = format!("{}  {}", hit.id, hit.project.as_deref().unwrap_or(""));
    let mut lines = vec![Line::from(one_line(&about)).dim()];
    for passage in &hit.passages {
        if passage.turn.is_some() {
            lines.push(Line::from(one_line(&passage.label())).bold());
        }
        lines.extend(passage.lines.iter().map(with_matches_marked));
    }
    if hit.passages.is_empty() {
        let brief = list.brief_of(hit).unwrap_or("");
        // Its first paragraph repeats the title, and tells a model how to read more.
        let brief = brief.split_once("\n\n").map_or(brief, |(_, rest)| rest);
        lines.extend(brief.lines().filter(|line| !line.is_empty()).map(|line| markdown_line(one_line(line))));
    }
    lines
}

fn with_matches_marked(line: &MatchedLine) -> Line<'static> {
    let mut spans = vec![Span::raw("  ")];
    for (piece, is_match) in line.pieces() {
        let style = if is_match { Style::new().bold().reversed() } else { Style::new() };
        spans.push(Span::styled(one_line(piece), style));
    }
    Line::from(spans)
}

fn markdown_line(text: String) -> Line<'static> {
    if text.starts_with('#') { Line::from(text).bold() } else { Line::from(text) }
}

fn draw_reader(frame: &mut Frame, reader: &mut Reader, top: Rect, area: Rect) {
    let rows = reader.visible_rows(area.width.into(), area.height.into());
    frame.render_widget(Paragraph::new(Vec::from_iter(rows.into_iter().map(markdown_line))), area);
    let progress = format!(" {}%", reader.percent_read());
    let [left, right] = Layout::horizontal([Fill(1), Length(progress.len() as u16)]).areas(top);
    frame.render_widget(Line::from(reader.title.as_str()).reversed(), left);
    frame.render_widget(progress.reversed(), right);
}
