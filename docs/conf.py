"""How Sphinx builds the manual. `make manual` runs it."""

import os
import sys
from pathlib import Path

from klondike_widget import __version__

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ["TQDM_DISABLE"] = "1"  # a progress bar means nothing on a finished page

project = "klondike-widget"
release = __version__
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "site_builder.manual"]
exclude_patterns = ["**/.ipynb_checkpoints"]

html_theme = "furo"
html_title = "Klondike manual"
html_css_files = ["manual.css"]
html_static_path = ["manual.css"]
html_copy_source = False
html_show_copyright = False

myst_heading_anchors = 3
nb_custom_formats = {".md": "site_builder.manual.notebook_of"}
nb_execution_raise_on_error = True
nb_execution_in_temp = True
nb_execution_timeout = 600
nb_merge_streams = True
# A live board needs a kernel, and its scripts come from a CDN. So show its picture.
nb_ipywidgets_js = {}
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

default_role = "literal"
add_module_names = False
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
napoleon_attr_annotations = False
napoleon_use_ivar = True
toc_object_entries_show_parents = "hide"
