"""A language made from a few translations."""

from gettext import NullTranslations

from game.common.language import Language


def language_of(translate):
    """The language in which `translate(message)`, where it gives one, stands for a message."""

    class Catalogue(NullTranslations):
        def gettext(self, message):
            return translate(message) or message

        def ngettext(self, singular, plural, count):
            return self.gettext(singular if count == 1 else plural)

    return Language("xx", Catalogue())
