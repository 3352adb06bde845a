"""Screen play for chip dumping, soft play and seeing cards. It gives leads, and proves nothing."""
