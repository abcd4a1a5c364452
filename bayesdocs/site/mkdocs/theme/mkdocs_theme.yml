extends: material
favicon: assets/favicon.svg
# Material would fetch its fonts from Google. The book's own come from the site.
font: false
icon:
  logo: material/chart-bell-curve
features: [toc.integrate, navigation.footer, content.code.copy, content.code.annotate]
palette:
  - media: "(prefers-color-scheme: light)"
    scheme: default
    primary: book
    accent: book
    toggle: { icon: material/weather-night, name: Switch to dark colours }
  - media: "(prefers-color-scheme: dark)"
    scheme: slate
    primary: book
    accent: book
    toggle: { icon: material/weather-sunny, name: Switch to light colours }

# The footer's text, unless mkdocs.yml sets `copyright`.
licence: >-
  The lessons are free to use and adapt under
  <a rel="license" href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</a>,
  and the code under the MIT licence.
