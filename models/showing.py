from kenzan.display import MimeBundle, mime_bundle

__all__ = ["MimeBundle", "mime_bundle"]
