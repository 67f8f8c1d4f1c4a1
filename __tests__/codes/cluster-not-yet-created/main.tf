resource "aws_eks_cluster" "main" {
  name     = "main"
  role_arn = "arn:aws:iam::123456789012:role/eks"

  vpc_config {
    subnet_ids = ["subnet-1", "subnet-2"]
  }
}

provider "kubernetes" {
  host = aws_eks_cluster.main.endpoint
}

resource "kubernetes_manifest" "shop" {
  manifest = { apiVersion = "v1", kind = "Namespace", metadata = { name = "shop" } }
}
