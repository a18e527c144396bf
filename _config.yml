title: Principal Component Analysis, Step by Step
author: the authors of Principal Component Analysis, Step by Step
copyright: ""

only_build_toc_files: true
exclude_patterns: [".*", ".*/**", _build, build, "*.egg-info", benchmarks, course, pcalib, publish, tests, toolbox, workbook]

execute:
  # `make book` fills the cache itself, several notebooks at a time.
  execute_notebooks: cache
  timeout: 300
  stderr_output: error
  show_tb: true

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

html:
  extra_footer: Text under CC BY 4.0, code under the MIT licence.

bibtex_bibfiles: [book/references.bib]

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: pca.tex

sphinx:
  recursive_update: true
  config:
    # In full, to leave out those of Jupyter Book's that would load scripts for nothing.
    extensions:
      - sphinx_togglebutton
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments
      - sphinx_external_toc
      - sphinx_book_theme
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx_exercise
      - sphinx_proof
      - sphinx-mathjax-offline
      - sphinxcontrib.bibtex
      - publish.sphinx
    language: en
    # Without this, a broken reference to a function passes in silence.
    nitpicky: true
    nitpick_ignore_regex: [["py:class", "(?!pcalib).*"]]
    autodoc_member_order: bysource
    autodoc_typehints: none
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    numfig_format:
      figure: Figure %s
    proof_minimal_theme: true
    nb_merge_streams: true
    nb_code_prompt_show: Show code
    nb_code_prompt_hide: Hide code
    html_static_path: [book/_static]
    html_css_files: [icons.css, book.css]
    html_sidebars:
      "**": [navbar-logo.html, search-button-field.html, own-pages.html, downloads.html, sbt-sidebar-nav.html]
    mathjax3_config:
      # A file of saved work holds TeX, which must not become a link or a style.
      loader: {load: [ui/safe]}
      options:
        safeOptions: {allow: {URLs: none, classes: none, cssIDs: none, styles: none}}
        menuOptions: {settings: {inTabOrder: false}}
    html_copy_source: false
    html_show_copyright: false
    html_theme_options:
      # The default adds a second search box and disables the phone menu.
      navbar_persistent: []
      back_to_top_button: false
      # The arrow keys must scroll a wide formula, and not turn the page.
      navigation_with_keys: false
      use_download_button: false
      use_fullscreen_button: false
      footer_content_items: [extra-footer.html]
    latex_domain_indices: false
    latex_table_style: [booktabs]
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      extraclassoptions: openany
      geometry: \usepackage[hmargin=24mm, top=25mm, bottom=23mm, headheight=14pt, headsep=14pt, footskip=21pt]{geometry}
      figure_align: H
      extrapackages: \usepackage{xr-hyper}
      fontpkg: ""
      fncychap: ""
      makeindex: ""
      printindex: ""
      preamble: \usepackage{pcabook}
