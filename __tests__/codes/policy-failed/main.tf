variable "size" { type = string }

resource "aws_instance" "web" {
  ami           = "ami-0123456789abcdef0"
  instance_type = var.size
}
