"""The former home of these names."""

from .parse.definitions import Definition, Names
from .translate.translator import Translator as Interpreter

__all__ = ["Definition", "Interpreter", "Names"]
