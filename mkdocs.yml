site_name: Connectary
# site_url: https://NAME.github.io/connectary/
docs_dir: content/pages  # docs/ is the manual, not the site
plugins:
  - connectary:
      work: .connectary
