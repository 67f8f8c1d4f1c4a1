resource_policy "aws_instance" "allowed_size" {
  enforce {
    condition     = core::startswith(attrs.instance_type, "t3.")
    error_message = "${attrs.instance_type} is not an allowed size."
  }
}
