site_name: Figures
theme: bayesdocs
plugins: [material/search, bayesdocs]
