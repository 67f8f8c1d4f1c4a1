variable "unknown" {}

resource "kubernetes_deployment_v1" "other_key" {
  metadata {
    name = "other_key"
  }
  spec {
    selector {
      match_labels = { app = "web" } # want selector-mismatch: lacks the label "app"
    }
    template {
      metadata {
        labels = { name = "web" }
      }
      spec {}
    }
  }
}
resource "kubernetes_deployment" "more_labels" {
  metadata {
    name = "more_labels"
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web", tier = "front" }
      }
      spec {}
    }
  }
}
resource "kubernetes_daemonset" "no_labels" {
  metadata {
    name = "no_labels"
  }
  spec {
    selector {
      match_labels = { app = "web" } # want selector-mismatch: lacks
    }
    template {
      metadata {
      }
      spec {}
    }
  }
}
resource "kubernetes_stateful_set_v1" "other_value" {
  metadata {
    name = "other_value"
  }
  spec {
    service_name = "db"
    selector {
      match_labels = { app = "db" } # want selector-mismatch: has "web" for the label "app", where the selector asks for "db"
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {}
    }
  }
}
resource "kubernetes_daemon_set_v1" "unknown_value" {
  metadata {
    name = "unknown_value"
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = var.unknown }
      }
      spec {}
    }
  }
}
resource "kubernetes_deployment_v1" "unknown_labels" {
  metadata {
    name = "unknown_labels"
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = merge(var.unknown, { tier = "front" })
      }
      spec {}
    }
  }
}
resource "kubernetes_deployment_v1" "may_be_null" {
  metadata {
    name = "may_be_null"
  }
  spec {
    selector {
      match_labels = { app = var.unknown, old = null }
    }
    template {
      metadata {
        labels = { tier = "front" }
      }
      spec {}
    }
  }
}
resource "kubernetes_deployment_v1" "expression" {
  metadata {
    name = "expression"
  }
  spec {
    selector {
      match_expressions { # want selector-mismatch: rules out
        key      = "tier"
        operator = "NotIn"
        values   = ["front"]
      }
    }
    template {
      metadata {
        labels = { tier = "front" }
      }
      spec {}
    }
  }
}
resource "kubernetes_replication_controller_v1" "controller" {
  metadata {
    name = "controller"
  }
  spec {
    selector = { app = "web" } # want selector-mismatch: lacks
    template {
      metadata {
        labels = { name = "web" }
      }
      spec {}
    }
  }
}
resource "kubernetes_job_v1" "generated" {
  metadata {
    name = "generated"
  }
  spec {
    selector {
      match_labels = { job-name = "generated" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {}
    }
  }
}
resource "kubernetes_job_v1" "manual" {
  metadata {
    name = "manual"
  }
  spec {
    manual_selector = true
    selector {
      match_labels = { run = "1" } # want selector-mismatch: lacks
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {}
    }
  }
}
resource "kubernetes_manifest" "other_value" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    spec = {
      selector = { matchLabels = { app = "web" } } # want selector-mismatch: has "site"
      template = { metadata = { labels = { app = "site" } } }
    }
  }
}
resource "kubernetes_manifest" "number" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    spec = {
      selector = { matchLabels = { version = "2", canary = false } }
      template = { metadata = { labels = { version = 2, canary = "false" } } }
    }
  }
}
resource "kubernetes_manifest" "exists" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    spec = {
      selector = { matchExpressions = [{ key = "app", operator = "Exists" }] } # want selector-mismatch: lacks
      template = { metadata = { labels = { tier = "front" } } }
    }
  }
}
resource "kubernetes_manifest" "one_of" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    spec = {
      selector = { matchExpressions = [{ key = "app", operator = "In", values = ["a", var.unknown] }] }
      template = { metadata = { labels = { app = "web" } } }
    }
  }
}
resource "kubernetes_manifest" "absent" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    spec = {
      selector = { matchExpressions = [{ key = "old", operator = "DoesNotExist" }] }
      template = { metadata = { labels = { app = "web" } } }
    }
  }
}
resource "kubernetes_manifest" "custom_kind" {
  manifest = {
    apiVersion = "example.com/v1"
    kind       = "Deployment"
    spec = {
      selector = { matchLabels = { app = "web" } }
      template = { metadata = { labels = { app = "site" } } }
    }
  }
}
