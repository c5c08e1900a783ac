site_name: Connectary
site_url: !ENV [SITE_URL, ""]  # the workflow sets it to the address that GitHub Pages gives the site
docs_dir: content/pages  # docs/ is the manual, not the site
plugins:
  - connectary:
      work: .connectary
