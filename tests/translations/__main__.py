"""Update the template and every catalogue, and start one for each new language code that is given."""

import sys

from game.common.catalogues import FOLDER
from tests.translations import catalogue_files
from tests.translations.template import template

_FAULTS_SHOWN = 10

messages = template()
catalogue_files.TEMPLATE.write_bytes(catalogue_files.po_file(messages))
for code in sorted({path.stem for path in FOLDER.glob("*.po")} | set(sys.argv[1:])):
    catalogue = catalogue_files.updated(catalogue_files.read(code), messages)
    catalogue_files.write(code, catalogue)
    faults = catalogue_files.faults(catalogue)
    print(f"{code}: {len(catalogue)} texts, {len(faults)} to do")
    for english, cause in faults[:_FAULTS_SHOWN]:
        print(f"  {english!r}: {cause}")
