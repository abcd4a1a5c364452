"""What `bayesdocs dist` and `bayesdocs quiz` make: pictures, PDFs, question banks and a zip."""
