from devtools.deploy_files import outdated_files


def test_the_committed_deploy_files_match_the_catalog():
    assert not list(outdated_files()), "run `make deploy-files`"
