interface BackendSettings {
  readonly required: readonly string[];
  readonly optional: readonly string[];
}

function settings(required: string, optional: string): BackendSettings {
  return { required: required.match(/\w+/g) ?? [], optional: optional.match(/\w+/g) ?? [] };
}

/**
 * The backends that state can be read from, and the settings of the usual ones. A backend or a setting that only one
 * of Terraform and OpenTofu has is accepted for both.
 */
export const BACKENDS: ReadonlyMap<string, BackendSettings | undefined> = new Map([
  [
    'azurerm',
    settings(
      'container_name key storage_account_name',
      `access_key ado_pipeline_service_connection_id ado_service_connection_id customer_provided_key encryption_scope
      client_certificate client_certificate_password
      client_certificate_path client_id client_id_file_path client_secret client_secret_file_path endpoint environment
      lookup_blob_endpoint metadata_host msi_endpoint oidc_request_token oidc_request_url oidc_token
      oidc_token_file_path resource_group_name sas_token snapshot subscription_id tenant_id timeout_seconds
      use_aks_workload_identity use_azuread_auth use_cli use_msi use_oidc`,
    ),
  ],
  ['cloud', undefined],
  ['consul', settings('path', 'access_token address ca_file cert_file datacenter gzip http_auth key_file lock scheme')],
  ['cos', undefined],
  [
    'gcs',
    settings(
      'bucket',
      `access_token credentials encryption_key impersonate_service_account impersonate_service_account_delegates
      kms_encryption_key prefix storage_custom_endpoint universe_domain`,
    ),
  ],
  [
    'http',
    settings(
      '',
      `address client_ca_certificate_pem client_certificate_pem client_private_key_pem headers lock_address lock_method
      password retry_max retry_wait_max retry_wait_min skip_cert_verification unlock_address unlock_method
      update_method username`,
    ),
  ],
  ['inmem', undefined],
  ['kubernetes', undefined],
  ['local', settings('', 'path workspace_dir')],
  ['oci', undefined],
  ['oss', undefined],
  ['pg', undefined],
  ['remote', settings('organization', 'hostname token workspaces')],
  [
    's3',
    settings(
      'bucket key',
      `access_key acl allowed_account_ids assume_role assume_role_duration_seconds assume_role_policy
      assume_role_policy_arns assume_role_tags assume_role_transitive_tag_keys assume_role_with_web_identity
      custom_ca_bundle dynamodb_endpoint dynamodb_table ec2_metadata_service_endpoint
      ec2_metadata_service_endpoint_mode encrypt endpoint endpoints external_id forbidden_account_ids force_path_style
      http_proxy https_proxy iam_endpoint insecure kms_key_id lock_tags max_retries no_proxy profile region retry_mode
      role_arn secret_key session_name shared_config_files shared_credentials_file shared_credentials_files
      skip_credentials_validation skip_metadata_api_check skip_region_validation skip_requesting_account_id
      skip_s3_checksum sse_customer_key state_tags sts_endpoint sts_region token use_dualstack_endpoint
      use_fips_endpoint use_lockfile use_path_style workspace_key_prefix`,
    ),
  ],
]);
