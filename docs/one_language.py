"""An MkDocs hook that leaves out the other languages' files when the site has one language.

mkdocs-static-i18n does not do this by itself. It takes `gates.md` to be in the site's only
language, and may then publish it in place of `gates.ko.md`.
"""

from pathlib import PurePosixPath

from mkdocs.plugins import CombinedEvent, event_priority

TRANSLATIONS = ("zh", "ko")


@event_priority(100)  # before any plugin looks at the files
def _leave_out_other_languages(files, config):
    i18n = config.plugins.get("i18n")
    languages = i18n.build_languages if i18n else ["en"]
    if len(languages) > 1:
        return
    for original in list(files):
        for language in TRANSLATIONS:
            translation = files.get_file_from_path(_translated_name(original.src_uri, language))
            if translation is None:
                continue
            unwanted = original if language in languages else translation
            files.remove(unwanted)


@event_priority(-110)  # after mkdocs-static-i18n, which gives every plain name the site's language
def _mark_english(files, config):
    """The pages that `untranslated` lists are English, unless they have a translation."""
    untranslated = config.plugins["nnspec-notes"].config.untranslated
    for file in files.documentation_pages():
        has_plain_name = len(PurePosixPath(file.src_uri).suffixes) == 1
        if untranslated and has_plain_name and untranslated.match_file(file.src_uri):
            file.locale = "en"


on_files = CombinedEvent(_leave_out_other_languages, _mark_english)


def _translated_name(name: str, language: str) -> str:
    """`notes/gates.md` in Korean is `notes/gates.ko.md`."""
    path = PurePosixPath(name)
    return str(path.with_stem(f"{path.stem}.{language}"))
