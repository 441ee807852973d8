"""Frozen types for annotated numerals, and the one parser of their notation."""

from numerals.annotation.row import Header as Header
from numerals.annotation.row import Row as Row
from numerals.annotation.system import Concept as Concept
from numerals.annotation.system import Corpus as Corpus
from numerals.annotation.system import Language as Language
from numerals.annotation.system import Metadata as Metadata
from numerals.annotation.system import Numeral as Numeral
from numerals.annotation.system import System as System
from numerals.annotation.tokens import BOUNDARY as BOUNDARY
from numerals.annotation.tokens import GAP as GAP
from numerals.annotation.tokens import Level as Level
from numerals.annotation.tokens import Morph as Morph
from numerals.annotation.tokens import NotationError as NotationError
from numerals.annotation.tokens import Sound as Sound
from numerals.annotation.tokens import Sounds as Sounds
from numerals.annotation.tokens import format_pieces as format_pieces
from numerals.annotation.tokens import format_tokens as format_tokens
from numerals.annotation.tokens import parse_tokens as parse_tokens
from numerals.annotation.word import NO_COGNATE as NO_COGNATE
from numerals.annotation.word import NO_GLOSS as NO_GLOSS
from numerals.annotation.word import Annotation as Annotation
from numerals.annotation.word import parse_cognates as parse_cognates
from numerals.annotation.word import parse_glosses as parse_glosses
