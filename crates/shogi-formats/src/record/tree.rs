//! A game as people keep it: a tree of moves with everything written around them.

use std::{iter, ops, time::Duration};

use shogi_core::{Color, Game, IllegalMove, Move, Position};

use crate::{Header, Termination};

/// A game with its players, comments, times and variations.
///
/// The moves form a tree of [`Node`]s. The first child of a node continues its line and the others
/// begin variations. Every move is legal or a [pass](Move::PASS), and no text can be mistaken for a
/// move when written.
#[derive(Clone, Debug)]
pub struct Record {
    players: [String; Color::COUNT],
    headers: Vec<(String, String)>,
    /// A parent always comes before its children. Being flat, the tree needs no recursion.
    nodes: Vec<Node>,
    /// The last move of the main line, or the start.
    tip: NodeId,
}

/// The place of a [`Node`] in its [`Record`], which it indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(usize);

/// What happened at a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Nothing yet: this is the starting position.
    Start,
    /// A move was played.
    Move(Move),
    /// The line stopped.
    End(Termination),
}

/// The start, a move or the end of a line, with what the record says about it.
#[derive(Clone, Debug)]
pub struct Node {
    event: Event,
    position: Position,
    time: Option<Duration>,
    comments: Vec<String>,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
}

impl Record {
    /// The node of the starting position.
    pub const START: NodeId = NodeId(0);

    /// A record with no moves yet.
    pub fn new(start: Position) -> Self {
        Self {
            players: Default::default(),
            headers: Vec::new(),
            nodes: vec![Node::new(Event::Start, start, None)],
            tip: Self::START,
        }
    }

    /// The starting position.
    pub fn start(&self) -> &Position {
        self[Self::START].position()
    }

    /// The name of `color`'s player.
    pub fn player(&self, color: Color) -> Option<&str> {
        Some(self.players[color].as_str()).filter(|name| !name.is_empty())
    }

    /// Names `color`'s player.
    pub fn set_player(&mut self, color: Color, name: &str) {
        self.players[color] = one_line(name);
    }

    /// The value of a header.
    pub fn header(&self, header: Header) -> Option<&str> {
        self.headers().find(|&(name, _)| name == header.kif_name()).map(|(_, value)| value)
    }

    /// Every header but the players, in order, with its name in KIF.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Sets a header. Line breaks become `\n`, which is how KIF and CSA write them.
    pub fn set_header(&mut self, header: Header, value: &str) {
        self.headers.retain(|(name, _)| name != header.kif_name());
        self.add_header(header.kif_name(), value);
    }

    pub(crate) fn add_header(&mut self, name: &str, value: &str) {
        let value = one_line(value);
        if !value.is_empty() {
            self.headers.push((one_line(name), value));
        }
    }

    /// Adds a move to the main line, in place of its termination if it has one.
    ///
    /// # Errors
    /// The rule that `mv` breaks. The record is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<&mut Node, IllegalMove> {
        let position = self[self.tip].position.after(mv)?;
        self.reopen();
        let id = self.attach(self.tip, Event::Move(mv), position);
        Ok(&mut self[id])
    }

    /// Ends the main line, in place of its termination if it has one.
    pub fn finish(&mut self, termination: Termination) -> &mut Node {
        self.reopen();
        let id = self.add_end(self.tip, termination);
        &mut self[id]
    }

    /// Adds a move after `parent`: the continuation if it has none, and otherwise a variation.
    /// After the end of a line, it is an alternative to that end.
    ///
    /// # Errors
    /// The rule that `mv` breaks. The record is then unchanged.
    pub fn add_move(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, IllegalMove> {
        let position = self[parent].position.after(mv)?;
        Ok(self.attach(parent, Event::Move(mv), position))
    }

    pub(crate) fn add_end(&mut self, parent: NodeId, termination: Termination) -> NodeId {
        self.attach(parent, Event::End(termination), self[parent].position.clone())
    }

    fn attach(&mut self, parent: NodeId, event: Event, position: Position) -> NodeId {
        let parent = match (self[parent].event, self[parent].parent) {
            (Event::End(_), Some(last_move)) => last_move,
            _ => parent,
        };
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node::new(event, position, Some(parent)));
        self[parent].children.push(id);
        if self[self.tip].children.first() == Some(&id) && matches!(event, Event::Move(_)) {
            self.tip = id;
        }
        id
    }

    /// Cuts off the main line's termination, and with it any alternatives to it.
    fn reopen(&mut self) {
        let tip = self.tip;
        self[tip].children.clear();
    }

    /// `first`, and then the first child of each node in turn.
    pub fn line(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(first), |&id| self[id].children.first().copied())
    }

    /// The main line as a game.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start().clone());
        for mv in self.line(Self::START).filter_map(|id| self[id].played()) {
            game.play(mv).expect("a record holds only legal moves");
        }
        game
    }

    /// How the main line ends, if the record says.
    pub fn termination(&self) -> Option<Termination> {
        match self[*self[self.tip].children.first()?].event {
            Event::End(termination) => Some(termination),
            _ => None,
        }
    }

    /// Who won the main line, if the record says that somebody did.
    pub fn winner(&self) -> Option<Color> {
        self.termination()?.winner(self[self.tip].position.side_to_move())
    }

    /// Whether there is any line but the main one.
    pub fn has_variations(&self) -> bool {
        self.line(Self::START).any(|id| self[id].children.len() > 1)
    }

    /// Whether any line has a pass, which only some formats can hold.
    pub fn has_passes(&self) -> bool {
        self.ids().any(|id| self[id].played() == Some(Move::PASS))
    }

    /// Every node, in no particular order.
    pub(super) fn ids(&self) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![Self::START];
        iter::from_fn(move || pending.pop().inspect(|&id| pending.extend(&self[id].children)))
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let mut record = Self::new(game.start().clone());
        for &mv in game.moves() {
            record.play(mv).expect("a game holds only legal moves");
        }
        record
    }
}

/// Records are equal when they say the same, in whatever order their variations were added.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        let mut pending = vec![(Self::START, Self::START)];
        while let Some((ours, theirs)) = pending.pop() {
            let (ours, theirs) = (&self[ours], &other[theirs]);
            if !ours.says_the_same_as(theirs) {
                return false;
            }
            pending.extend(iter::zip(&ours.children, &theirs.children).map(|(&a, &b)| (a, b)));
        }
        self.players == other.players && self.headers == other.headers
    }
}

impl ops::Index<NodeId> for Record {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl ops::IndexMut<NodeId> for Record {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}

impl Node {
    fn new(event: Event, position: Position, parent: Option<NodeId>) -> Self {
        let (comments, children) = Default::default();
        Self { event, position, time: None, comments, parent, children }
    }

    /// What happened here.
    pub fn event(&self) -> Event {
        self.event
    }

    /// The move, if that is what happened here.
    pub fn played(&self) -> Option<Move> {
        match self.event {
            Event::Move(mv) => Some(mv),
            _ => None,
        }
    }

    /// The position after the event.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The node before this one. Only the start has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The continuation, and then its alternatives.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// How long the player thought.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// Sets how long the player thought. KIF keeps whole seconds, CSA milliseconds and KI2 nothing.
    pub fn set_time(&mut self, time: Duration) {
        self.time = Some(time);
    }

    /// The lines of the comment.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Adds one or more lines to the comment.
    pub fn add_comment(&mut self, text: &str) {
        self.comments.extend(plain_lines(text));
    }

    pub(super) fn remove_comments_starting(&mut self, start: &str) {
        self.comments.retain(|line| !line.starts_with(start));
    }

    fn says_the_same_as(&self, other: &Self) -> bool {
        (self.event, self.time, self.children.len())
            == (other.event, other.time, other.children.len())
            && (&self.position, &self.comments) == (&other.position, &other.comments)
    }
}

/// Splits at everything that some reader takes for a line break, and blanks the other control
/// characters, which would reach terminals.
fn plain_lines(text: &str) -> impl Iterator<Item = String> {
    let lines =
        text.split("\r\n").flat_map(|part| part.split(['\n', '\r', '\u{2028}', '\u{2029}']));
    lines.map(|line| line.replace(|c: char| c.is_control() && c != '\t', " ").trim_end().to_owned())
}

fn one_line(text: &str) -> String {
    plain_lines(text.trim()).collect::<Vec<_>>().join("\\n").trim().to_owned()
}
